/** The commit of the last release, which the upgrade tests and the benchmark compare with. */
export const lastRelease = 'c50c65f';
