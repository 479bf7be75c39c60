// A small project, and scripts that play the part of a builder and its reviewers. The scripted model has the real agents run them.

const versions = [
  'export const greet = (name) => "Hi, " + name;',
  'export const greet = (name) => "Hello, " + name;',
  'export const greet = (name = "stranger") => "Hello, " + name;',
];

export const task = 'Greet people by name';

/** Writes the project and its mam.yaml. The first version fails the check, and the second the first reviewer. */
export async function writeProject(scratch, builder, reviewers, host = 'tmux') {
  const { dir } = scratch;
  scratch.write('repo/greet.mjs', 'export const greet = () => "Hello";\n');
  scratch.write(
    'repo/test.mjs',
    `import { greet } from './greet.mjs';\nif (greet('Ada') !== 'Hello, Ada') process.exit(console.log('wrong greeting: ' + greet('Ada')) ?? 1);\n`,
  );
  scratch.write('versions.txt', `${versions.join('\n')}\n`);
  scratch.write(
    'build.sh',
    `echo >> ${dir}/rounds; sed -n "$(wc -l < ${dir}/rounds | tr -d ' ')p" ${dir}/versions.txt > greet.mjs; mam job report $1 "Changed greet.mjs"`,
  );
  scratch.write(
    'review.sh',
    `loop=$(mam job show $1 | grep -o 'l-[0-9a-f]\\{8\\}' | head -1)
    if [ $MAM_SESSION = ${Object.keys(reviewers)[0]} ] && ! mam loop file $loop greet.mjs | grep -q stranger
    then mam job report $1 'greet.mjs:1 greets "undefined" if there is no name' --verdict fail
    else mam job report $1 'Nothing must be fixed' --verdict pass; fi`,
  );
  const member = ({ name, unattendedArgs }, role) => ({
    agent: name,
    role,
    host,
    trust: true,
    'allow-mam': true,
    args: unattendedArgs,
  });
  scratch.write('repo/mam.yaml', {
    sessions: {
      builder: { ...member(builder, 'Write the code'), worktree: 'greeting' },
      ...Object.fromEntries(Object.entries(reviewers).map(([name, agent]) => [name, member(agent, 'Review changes')])),
    },
    loop: {
      builder: 'builder',
      reviewers: Object.keys(reviewers),
      check: 'node test.mjs',
      sandbox: false,
      merge: true,
      instructions: { build: `RUN{{sh ${dir}/build.sh THE_JOB}}`, review: `RUN{{sh ${dir}/review.sh THE_JOB}}` },
    },
  });
  await scratch.run('git', ['add', '--all']);
  await scratch.run('git', ['commit', '--message', 'Add the project']);
}
