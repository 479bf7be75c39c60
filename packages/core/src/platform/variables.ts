/** Environment variables. In a `Launch`, `undefined` removes an inherited one. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** The user's environment, without anything that mam or a parent agent added. */
export type UserEnvironment = Environment & { readonly HOME: string };
