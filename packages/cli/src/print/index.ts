export { purgeReport, resetReport } from './deletions.js';
export { jobDetails, jobLine, jobTable } from './jobs.js';
export { outcomes, sessionDetails, sessionTable } from './sessions.js';
export { brief, table } from './table.js';
