import fc from 'fast-check';

// The same cases on every run; SEED=n tries others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_261_225) });
