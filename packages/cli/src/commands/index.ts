import { adapters } from './adapters.js';
import { answer } from './answer.js';
import { attach } from './attach.js';
import { completion } from './completion.js';
import { create } from './create.js';
import { diff } from './diff.js';
import { doctor } from './doctor.js';
import { down } from './down.js';
import { events } from './events.js';
import { forget } from './forget.js';
import { fork } from './fork.js';
import { handover } from './handover.js';
import { hold } from './hold.js';
import { init } from './init.js';
import { interrupt } from './interrupt.js';
import { job } from './job.js';
import { list } from './list.js';
import { loop } from './loop.js';
import { mcp } from './mcp.js';
import { merge } from './merge.js';
import { pin } from './pin.js';
import { plan } from './plan.js';
import { purge } from './purge.js';
import { queue } from './queue.js';
import { read } from './read.js';
import { release } from './release.js';
import { report } from './report.js';
import { reset } from './reset.js';
import { restart } from './restart.js';
import { resume } from './resume.js';
import { run } from './run.js';
import { search } from './search.js';
import { send } from './send.js';
import { service } from './service.js';
import { set } from './set.js';
import { show } from './show.js';
import { skill } from './skill.js';
import { stop } from './stop.js';
import { up } from './up.js';
import { wait } from './wait.js';
import { watch } from './watch.js';
import { web } from './web.js';

export const commandGroups = {
  'From goal to merge:': [init, plan, run, report, web, loop, service, diff, merge],
  'Sessions:': [create, list, show, stop, resume, restart, fork, handover, set, up, down],
  'Work:': [send, job, wait, answer, release, queue, interrupt, read, search, events, attach, watch],
  'Upkeep:': [reset, purge, hold, pin, forget, doctor, adapters],
  'For agents and shells:': [mcp, skill, completion],
};
