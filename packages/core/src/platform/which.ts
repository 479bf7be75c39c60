// A file of its own, so that each bundle can load this library on demand.
export { default as which } from 'which';
