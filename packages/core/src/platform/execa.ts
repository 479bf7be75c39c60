// A file of its own, so that each bundle can load this large library on demand.
export { execa } from 'execa';
