// Asking the live app through Gradio's queue, with the place in line and the progress.
import { messageOf } from "../kit/errors.ts";
import { wellFormed } from "../kit/spans.ts";
import { BadInput, type Report, type Runner } from "./jobs.ts";
import { HttpError, type Server } from "./server.ts";

const LOST = "The connection to the app was lost. Your text is kept; try again.";
const FAILED = "The app failed on this input. Your text is kept; try again.";

interface QueueEvent {
  msg: string;
  rank?: number;
  progress_data?: { desc: string; progress: number | null }[];
  success?: boolean;
  output?: { data?: string[]; error?: string };
}

const repairText = (_: string, value: unknown) =>
  typeof value === "string" ? wellFormed(value) : value;

function userError(error: unknown): Error {
  if (error instanceof HttpError) {
    if (error.status === 503 && error.detail)
      return new Error("The app is busy, try again in a moment. Your text is kept.");
    if (error.status === 413)
      return new BadInput(error.detail ?? "The text is too long. Shorten it.");
  }
  return new Error(`The app cannot be asked: ${messageOf(error)}. Your text is kept.`);
}

function outcome(events: EventSource, report: Report, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new Error("Cancelled."));
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    events.onerror = () => reject(new Error(LOST));
    events.onmessage = (event: MessageEvent<string>) => {
      const data = JSON.parse(event.data) as QueueEvent;
      const { msg, rank = 0, progress_data: steps, output } = data;
      if (msg === "estimation") report(`Waiting: you are number ${rank + 1} in line`);
      else if (msg === "process_starts") report("Starting");
      else if (msg === "progress" && steps?.length) report(steps[0].desc, steps[0].progress);
      else if (msg === "process_completed" && data.success && output?.data) {
        const reply = JSON.parse(output.data[0]) as { refused?: string };
        if (reply.refused) reject(new BadInput(reply.refused));
        else resolve(reply);
      } else if (msg === "process_completed" || msg === "unexpected_error")
        reject(new Error(output?.error || FAILED));
    };
  });
}

/** The runner for a live app. Aborting closes the event stream, and so leaves the queue. */
export function queueRunner(server: Server): Runner {
  return async (request, report, signal) => {
    const session = Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) =>
      n.toString(36),
    ).join("");
    const body = JSON.stringify({ data: [request], session_hash: session }, repairText);
    const headers = { "Content-Type": "application/json" };
    await server.send("gradio_api/call/work", { method: "POST", headers, body }).catch((error) => {
      throw userError(error);
    });
    const events = new EventSource(server.url("gradio_api/queue/data", { session_hash: session }));
    return outcome(events, report, signal).finally(() => events.close());
  };
}
