// The build puts this in the place of @secretlint/profiler. tsup.config.ts says why.
export const secretLintProfiler = { mark() {} };
