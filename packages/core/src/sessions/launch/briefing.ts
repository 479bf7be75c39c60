import type { Session } from '../../store/session-row.js';

type Briefed = Pick<Session, 'name' | 'settings' | 'worker'>;

/** Who the agent is: its first message, and part of its system prompt where the agent has a way to take that. */
function sentencesFor({ name, worker, settings: { role, worktree, cwd } }: Briefed): string[] {
  const ofRole = role ? [`Your role: ${role.trim().replace(/(?<![.!?。])$/, '.')}`] : [];
  const ofLabel = 'Text that starts with a [mam …] label was delivered by mam, and the label names its sender.';
  if (worker)
    return ['You are a coding agent that mam has started for one task, in a folder of your own.', ...ofRole, ofLabel];
  const place =
    worktree === null
      ? `The team shares this checkout.${cwd === '.' ? '' : ` You work in the folder ${cwd}.`}`
      : `You work in a git worktree of your own, on the branch ${worktree}.`;
  return [
    `You are "${name}", one of a team of coding agents under mam.`,
    ...ofRole,
    place,
    ofLabel,
    'In your shell, `mam list` shows the team, `mam send NAME TEXT` writes to a colleague and `mam --help` tells the rest.',
  ];
}

export const briefingFor = (session: Briefed) => sentencesFor(session).join('\n');

/** On one line, because agents fold a paste of several and then title the conversation after the fold. */
export const onboardingFor = (session: Briefed) =>
  [...sentencesFor(session), 'There is no task in this message: answer in one line, then wait.'].join(' ');
