// Sharing the thread with the event loop.

const SLICE_MILLISECONDS = 8;

let sliceStart = -Infinity;

/** A timer would wait for at least a millisecond, and in a hidden tab for a second. */
function nextTask(): Promise<void> {
  return new Promise(resolve => {
    const { setImmediate } = globalThis as { setImmediate?: (task: () => void) => void };
    if (setImmediate) return setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * How many milliseconds an engine may now run for. A slice spans answers and queries, since awaiting those alone
 * never lets a timer or an event through.
 */
export function timeLeft(): number {
  return Math.max(0, sliceStart + SLICE_MILLISECONDS - performance.now());
}

export async function nextSlice(): Promise<void> {
  await nextTask();
  sliceStart = performance.now();
}
