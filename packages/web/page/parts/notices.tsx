import { dismiss, type Notice } from '../connection/actions.js';
import { useStored } from '../connection/stored.js';
import { Spelt, Words } from './text.js';

const tones = { error: 'bad', warning: 'warn', news: 'busy' };

/** They lie over the foot of the page, so that their coming and going moves nothing. */
export function Notices({ isLost }: { isLost: boolean }) {
  const notices = useStored<Notice[]>('notices') ?? [];
  return (
    <aside class="notices" aria-label="Notices">
      {notices.toReversed().map((notice) => (
        <div key={notice.subject + notice.message} class={`banner ${tones[notice.kind]}`} role="alert">
          <p>
            <b>
              <Spelt text={notice.subject} />
            </b>
            <Words text={notice.message} />
          </p>
          <button type="button" onClick={() => dismiss(notice)}>
            Dismiss
          </button>
        </div>
      ))}
      {isLost && (
        <div class="banner warn" role="alert">
          <p>
            <Words text="The connection is lost, so this may be out of date. It catches up once `mam web` answers." />
          </p>
        </div>
      )}
    </aside>
  );
}
