import type { Session } from '../registry/session-row.js';

/** Who the agent is: its first message, and part of its system prompt where the agent has a way to take that. */
export function briefingFor({ name, settings }: Pick<Session, 'name' | 'settings'>): string {
  return [
    `You are "${name}", one of a team of coding agents that share this checkout under mam.`,
    ...(settings.role ? [`Your role: ${settings.role}`] : []),
    'Text that starts with a [mam …] label was delivered by mam, and the label names its sender.',
    'In your shell, `mam list` shows the team, `mam send NAME TEXT` writes to a colleague and `mam --help` tells the rest.',
  ].join(' ');
}

export function onboardingFor(session: Pick<Session, 'name' | 'settings'>): string {
  return `${briefingFor(session)} There is no task in this message: answer in one line, then wait.`;
}
