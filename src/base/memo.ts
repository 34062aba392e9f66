/** `compute`, run once for each object that it is given. */
export function memo<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) {
      value = compute(key);
      cache.set(key, value);
    }
    return value as V;
  };
}

/** Like `memo`, but keeps only the latest result, for keys that are dealt with one after another, as jobs are. */
export function memoLatest<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  let latest: { key: K; value: V } | undefined;
  return (key) => {
    if (latest?.key !== key) latest = { key, value: compute(key) };
    return latest.value;
  };
}

/** `compute`, run once for each text that it is given. Once it has kept `most` results, it starts afresh. */
export function memoByText<V>(compute: (key: string) => V, most = Infinity): (key: string) => V {
  const cache = new Map<string, V>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) {
      if (cache.size >= most) cache.clear();
      value = compute(key);
      cache.set(key, value);
    }
    return value as V;
  };
}

/** The one value of this name in the process, which all installed copies of the library share. The first one given is it. */
export function sharedByCopies<T>(name: string, value: T): T {
  const [state, key] = [globalThis as Record<symbol, T>, Symbol.for(`lakeflow-cdk.${name}`)];
  state[key] ??= value;
  return state[key];
}
