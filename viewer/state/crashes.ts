// Telling whether the browser's model crashed its tab. A phone kills a tab without an event, so a
// run sets a flag in storage, which a crash leaves set. The run also holds a lock, which a crash
// releases. That tells a crash from a run that is going on in another tab or embed.
import { withStorage } from "./storage.ts";

const RUNNING = "visbert-model-running";

let releaseLock: (() => void) | null = null;

/** Browsers have no locks on plain http, and refuse them to some frames. */
function holdLock(): () => void {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  navigator.locks?.request(RUNNING, { mode: "shared" }, () => released).catch(console.warn);
  return release;
}

async function isLockTaken(): Promise<boolean> {
  const locks = await navigator.locks?.query().catch(() => null);
  const requests = [...(locks?.held ?? []), ...(locks?.pending ?? [])];
  return requests.some(({ name }) => name === RUNNING);
}

function isFlagSet(): boolean {
  let isSet = false;
  withStorage((kept) => (isSet = kept.getItem(RUNNING) !== null), "localStorage");
  return isSet;
}

/** Records whether this page's model is running. */
export function markRunning(running: boolean): void {
  if (running) {
    releaseLock ??= holdLock();
    withStorage((kept) => kept.setItem(RUNNING, "1"), "localStorage");
  } else {
    withStorage((kept) => kept.removeItem(RUNNING), "localStorage");
    releaseLock?.();
    releaseLock = null;
  }
}

/** Whether a run began, never ended, and is going on nowhere. */
export async function lastRunCrashed(): Promise<boolean> {
  if (!isFlagSet() || (await isLockTaken())) return false;
  // Another tab's run may have ended while the locks were read.
  return isFlagSet();
}
