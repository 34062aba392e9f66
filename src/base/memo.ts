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

/** `compute`, run once for each text that it is given. */
export function memoByText<V>(compute: (key: string) => V): (key: string) => V {
  const cache = new Map<string, V>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as V;
  };
}
