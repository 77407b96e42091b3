/** What the benchmark runs inside the page. These are source texts, as a compiler's helpers would not reach the page. */

/** Keeps the time of the last key or paste, and the length of each task over 50 ms. */
export const WATCH = `
  window.bench = { input: 0, tasks: [] };
  for (const type of ['keydown', 'paste']) addEventListener(type, (event) => { bench.input = event.timeStamp; }, true);
  new PerformanceObserver((list) => bench.tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });`;

/** Starts to wait for a condition. `bench.wait` gives the time from the last input to the end of the frame that shows it. */
export const waitFor = (condition: string): string => `void (bench.wait = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error('The page did not show the change within 30 s.')), 30000);
  const look = () => ${condition} ? setTimeout(() => resolve(performance.now() - bench.input)) : requestAnimationFrame(look);
  look();
}))`;

export const DRAWN = `document.querySelector('.canvas[aria-busy=false] [data-resource]')
  && !document.querySelector('.backdrop:not([data-painted])')`;

/** Pans, then zooms in and out, one step a frame, and gives the mean length of a frame. */
export const PAN_AND_ZOOM = `(async () => {
  const pane = document.querySelector('.react-flow__pane');
  const { x, y, width, height } = pane.getBoundingClientRect();
  const at = (step) => ({ bubbles: true, cancelable: true, view: window, clientX: x + width / 2 + step * 4, clientY: y + height / 2 + step * 2 });
  const frame = () => new Promise(requestAnimationFrame);
  const view = () => document.querySelector('.react-flow__viewport').style.transform;
  const seen = new Set();
  const start = await frame();
  pane.dispatchEvent(new MouseEvent('mousedown', { ...at(0), buttons: 1 }));
  for (let step = 0; step < 40; step += 1) {
    pane.dispatchEvent(new MouseEvent('mousemove', { ...at(20 - Math.abs(step - 20)), buttons: 1 }));
    await frame();
    seen.add(view());
  }
  pane.dispatchEvent(new MouseEvent('mouseup', at(0)));
  const panned = seen.size;
  for (let step = 0; step < 40; step += 1) {
    pane.dispatchEvent(new WheelEvent('wheel', { ...at(0), deltaY: step < 20 ? -25 : 25 }));
    await frame();
    seen.add(view());
  }
  if (panned < 10 || seen.size < panned + 10) throw new Error('The canvas did not pan and zoom.');
  return ((await frame()) - start) / 81;
})()`;
