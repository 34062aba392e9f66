// Preloaded into each measured Node process, to report its peak memory in KiB.
process.on('exit', () =>
  require('node:fs').writeFileSync(process.env.BENCH_PEAK, String(process.resourceUsage().maxRSS)),
);
