/**
 * Makes the page's workers slow however quick this machine is, so that there is always time to stop them. Each task waits a
 * quarter of a second, and each batch is cut to at most so many fights.
 */
export const slowTheWorkers = (app, mostFights = Infinity) => app.page.evaluate((most) => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (typeof message !== "string") return post.call(this, message);
    const task = JSON.parse(message);
    const runs = task.simulate?.runs;
    if (runs) runs.end = Math.min(runs.end, runs.start + most);
    return setTimeout(() => post.call(this, JSON.stringify(task)), 250);
  };
}, mostFights);
