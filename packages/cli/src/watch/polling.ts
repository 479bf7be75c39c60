import { MamError, type SessionView, type Workspace } from '@multi-agent-mux/core';
import { useEffect, useState } from 'react';

const refreshMs = 1000;

/** Those that need a person come first. */
function urgency({ activity, attention, conflict, status }: SessionView): number {
  if (attention || activity === 'blocked' || conflict) return 0;
  return ['unknown', 'running', 'external', 'stopped'].indexOf(status) + 1;
}

/** Calls `look` now and then every second, never twice at once, and starts over when `look` changes. */
export function usePolled<T>(look: () => Promise<T>): { value?: T; trouble?: string } {
  const [state, setState] = useState<{ value?: T; trouble?: string }>({});
  useEffect(() => {
    let timer: NodeJS.Timeout | undefined;
    let isWanted = true;
    const poll = async () => {
      const next = await look().then(
        (value) => ({ value }),
        (error) => ({ trouble: MamError.from(error).message }),
      );
      if (!isWanted) return;
      setState(next);
      timer = setTimeout(poll, refreshMs);
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [look]);
  return state;
}

export async function teamOf(workspace: Workspace): Promise<SessionView[]> {
  return (await workspace.list()).sort((a, b) => urgency(a) - urgency(b));
}
