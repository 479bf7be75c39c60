/**
 * Removes a flag and its value from `args`, and gives the last value. For a flag that an agent takes only once,
 * so that the user's value can be merged with mam's.
 */
export function takeFlag(args: string[], flag: string): string | undefined {
  const index = args.findIndex((arg) => arg === flag || arg.startsWith(`${flag}=`));
  if (index < 0) return undefined;
  const value = args[index] === flag ? args.splice(index, 2)[1] : args.splice(index, 1)[0]?.slice(flag.length + 1);
  return takeFlag(args, flag) ?? value;
}
