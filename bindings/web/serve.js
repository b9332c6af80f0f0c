// Serves dist/ until it is stopped. esbuild's own command would end as soon as its standard input did.

import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: Number(process.argv[2]) });
console.log(`The page is at http://127.0.0.1:${port}/ until you press Ctrl-C.`);
