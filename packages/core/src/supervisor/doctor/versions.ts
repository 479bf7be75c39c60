/** The first version number in what a program prints. */
export const versionIn = (text: string) => /\d+(\.\d+)+/.exec(text)?.[0];

export const isOlder = (version: string, than: string) => version.localeCompare(than, 'en', { numeric: true }) < 0;
