// A student's work on the fooling exercise. Solutions stay in this browser until they are removed.
// What is being tried stays in this browser tab, apart from them.
import { SETTINGS } from "../kit/settings.ts";
import { lettersOf } from "./attempts.ts";
import { isInsertion, type Solutions } from "./fragment.ts";
import type { Insertion } from "./jobs.ts";
import { withStorage } from "./storage.ts";

const DRAFTS = "visbert-exercise-1";
/** Each task has a key of its own, so that two tabs do not overwrite each other's solutions. */
const SOLUTION = "visbert-solution-1:";
const MOST_TRIED = 200;

/** What is in one task's form, and how the student got there. */
export interface TaskDraft extends Insertion {
  hints: number;
  /** The letters of each sentence that was sent. They tell the student's attempts from a link's. */
  tried: string[];
}

/** Release 0.3 kept only the last attempt, as "place: sentence". */
type StoredDraft = Partial<TaskDraft> & { shown?: string };

function draftFrom({ sentence, place, hints, tried, shown }: StoredDraft = {}): TaskDraft {
  const lastShown = shown ? [lettersOf(shown.slice(shown.indexOf(":")))] : [];
  return {
    sentence: sentence ?? "",
    place: place ?? SETTINGS.places.at(-1) ?? "",
    hints: hints ?? 0,
    tried: tried ?? lastShown,
  };
}

/** The drafts and solutions, by task id. It works on, in memory, if the browser denies storage. */
export class Workbook {
  private readonly drafts = new Map<string, TaskDraft>();
  private readonly solved = new Map<string, Insertion | null>();

  constructor() {
    withStorage((storage) => {
      const stored = JSON.parse(storage.getItem(DRAFTS) ?? "[]") as [string, StoredDraft][];
      for (const [task, draft] of stored) this.drafts.set(task, draftFrom(draft));
    });
  }

  draft(task: string): TaskDraft {
    return this.drafts.get(task) ?? draftFrom();
  }

  editDraft(task: string, changes: Partial<TaskDraft>): void {
    this.drafts.set(task, { ...this.draft(task), ...changes });
    withStorage((storage) => storage.setItem(DRAFTS, JSON.stringify([...this.drafts])));
  }

  /** Records that the student sent this sentence to the model. */
  noteTried(task: string, sentence: string): void {
    const tried = new Set(this.draft(task).tried).add(lettersOf(sentence));
    this.editDraft(task, { tried: [...tried].slice(-MOST_TRIED) });
  }

  /** Whether the student wrote this attempt. If not, it came from a link or from the lab. */
  isOwn(task: string, attempt: Insertion): boolean {
    const wasTried = this.draft(task).tried.includes(lettersOf(attempt.sentence));
    return wasTried || this.isSolution(task, attempt);
  }

  solution(task: string): Insertion | null {
    if (!this.solved.has(task)) {
      this.solved.set(task, null);
      withStorage((storage) => {
        const stored: unknown = JSON.parse(storage.getItem(SOLUTION + task) ?? "null");
        if (isInsertion(stored)) this.solved.set(task, stored);
      }, "localStorage");
    }
    return this.solved.get(task) ?? null;
  }

  isSolution(task: string, { sentence, place }: Insertion): boolean {
    const solution = this.solution(task);
    return solution?.sentence === sentence && solution.place === place;
  }

  /** The solutions of those of the tasks that have one. */
  solutions(tasks: string[]): Solutions {
    const found = new Map<string, Insertion>();
    for (const task of tasks) {
      const solution = this.solution(task);
      if (solution) found.set(task, solution);
    }
    return found;
  }

  /** Replaces a task's solution. Null removes it. */
  setSolution(task: string, attempt: Insertion | null): void {
    const solution = attempt && { sentence: attempt.sentence, place: attempt.place };
    this.solved.set(task, solution);
    withStorage((storage) => {
      if (solution) storage.setItem(SOLUTION + task, JSON.stringify(solution));
      else storage.removeItem(SOLUTION + task);
    }, "localStorage");
  }

  /** Has the solution under this storage key read anew, after another tab changed it. */
  refresh(key: string | null): void {
    if (key?.startsWith(SOLUTION)) this.solved.delete(key.slice(SOLUTION.length));
  }

  /** Removes all work on these tasks. Returns the function that brings it back. */
  clear(tasks: string[]): () => void {
    const kept = tasks.map((task) => ({
      task,
      draft: this.draft(task),
      solution: this.solution(task),
    }));
    for (const task of tasks) {
      this.editDraft(task, draftFrom());
      this.setSolution(task, null);
    }
    return () => {
      for (const { task, draft, solution } of kept) {
        this.editDraft(task, draft);
        this.setSolution(task, solution);
      }
    };
  }
}
