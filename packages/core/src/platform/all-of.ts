/** Lets each finish, so that none leaves a process behind, and then throws the first error. */
export async function allOf<T>(work: (T | Promise<T>)[]): Promise<T[]> {
  return (await Promise.allSettled(work)).map((it) => {
    if (it.status === 'rejected') throw it.reason;
    return it.value;
  });
}
