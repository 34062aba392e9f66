const DURATION_SUFFIX = /(?:_in)?_(seconds|millis)$/;

/** `task_key` as `taskKey`. */
export function camelCase(field: string): string {
  return field.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** `taskKey` as `task_key`. */
export function snakeCase(prop: string): string {
  return prop.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The unit of a field whose prop is a `Duration`, or `undefined` for any other field. */
export function durationUnit(field: string): 'seconds' | 'millis' | undefined {
  return DURATION_SUFFIX.exec(field)?.[1] as 'seconds' | 'millis' | undefined;
}

/** The prop that stands for a field: camelCase, less the unit where the prop is a `Duration`. */
export function propName(field: string): string {
  return camelCase(field.replace(DURATION_SUFFIX, ''));
}

/** Task-type fields whose prop is renamed, because tasks have a common field of the same name. */
export const RENAMED_TASK_PROPS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  gen_ai_compute_task: { compute: 'gpuCompute' },
};

/** The fields of a schedule whose props have shorter names. */
export const RENAMED_TRIGGER_PROPS: Readonly<Record<string, string>> = {
  quartz_cron_expression: 'cron',
  timezone_id: 'timezone',
};

const RENAMED_PROPS = new Map(Object.entries({ ...RENAMED_TRIGGER_PROPS, task_key: 'key' }));

/** What an app calls a field, or a dotted path of fields. */
export function nameInApp(field: string): string {
  return RENAMED_PROPS.get(field) ?? field.split('.').map(propName).join('.');
}

/** The class for a task type or a resource: `notebook_task` as `NotebookTask`. */
export function pascalCase(field: string): string {
  return camelCase(`_${field}`);
}

/** The class for a resource type: `vector_search_indexes` as `VectorSearchIndex`. */
export function resourceClassName(type: string): string {
  // A bare `Model` would be taken for a Unity Catalog model, which is a `RegisteredModel`.
  const plural = type.replace(/^(?=models$|experiments$)/, 'mlflow_');
  return pascalCase(plural.replace(/ies$|(?<=x|ch)es$|s$/, (ending) => (ending === 'ies' ? 'y' : '')));
}
