import { z } from 'zod/v4';

// The build puts this module in zod's place, so that it runs before any schema is made. Otherwise zod tries `eval`,
// which the pages' Content-Security-Policy forbids.
z.config({ jitless: true });

export { z };
