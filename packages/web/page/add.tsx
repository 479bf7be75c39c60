import { call } from './connection.js';
import { go } from './navigation.js';
import { TextForm } from './parts.js';

export const Add = () => (
  <>
    <h1>Add a task</h1>
    <p class="quiet">
      It is built, checked and reviewed as <code>mam.yaml</code> says.
    </p>
    <TextForm
      isRequired
      rows={8}
      label="The task. Its first line is the title"
      verb={() => 'Queue it'}
      send={async (text) => go(`/loops/${(await call('loops.start', text)).id}`)}
    />
  </>
);
