// A worker runs the page's own program, which sees from the worker's name what to do. The first message brings its files.
// reckoner.js imports this too. Named here, the two are fetched at once.
import "./split.js";
import start from "./reckoner.js";

self.onmessage = ({ data: [first, modules] }) => {
  self.reckoner = { modulesOf: async () => modules };
  start({ module_or_path: first }).catch(reportError);
};
