import { basename } from 'node:path';
import { findPlaces, openWorkspace, type Workspace } from '@multi-agent-mux/core';
import { attachTerminal } from './attach-terminal.js';
import { ownPath } from './own-path.js';
import { findRemote } from './remote/connection.js';
import type { Team } from './remote/library.js';
import { openRemoteTeam } from './remote/library.js';
import { runInTerminal } from './remote/run-there.js';

/** A workspace, here or on another machine. */
export interface Place {
  workspace: string;
  /** `[USER@]HOST`, or `null` on this machine. */
  remote: string | null;
  /** A short name for people. */
  label: string;
  team: Team;
  /** Gives a session the terminal, until the user leaves. */
  attach(name: string): Promise<void>;
}

export const localPlace = (team: Workspace): Place => ({
  workspace: team.root,
  remote: null,
  label: basename(team.root),
  team,
  attach: (name) => attachTerminal(team, name),
});

function remotePlace(address: string): Place {
  const [, remote = '', workspace = ''] = /^(.*?\]|[^:]*):(.*)$/s.exec(address) ?? [];
  return {
    workspace,
    remote,
    label: `${remote.replace(/.*@/, '')}:${basename(workspace)}`,
    team: openRemoteTeam(address),
    attach: async (name) => void (await runInTerminal(await findRemote(address), ['attach', name])),
  };
}

/** Every workspace of this user on this machine, and the remotes of their configuration. The caller closes each team. */
export async function openEverywhere(onWarning: (message: string) => void): Promise<Place[]> {
  const { workspaces, remotes } = await findPlaces({ onWarning });
  const local = await Promise.all(
    workspaces.map((workspace) => openWorkspace({ workspace, executable: ownPath(), onWarning })),
  );
  const places = [...local.map(localPlace), ...[...new Set(remotes.map(({ address }) => address))].map(remotePlace)];
  const isAmbiguous = ({ label }: Place) => places.filter((other) => other.label === label).length > 1;
  return places.map((place) =>
    isAmbiguous(place) ? { ...place, label: [place.remote ?? [], place.workspace].flat().join(':') } : place,
  );
}
