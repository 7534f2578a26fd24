// Checks the constraints between fields that Python declares as `Rule` in core/schema.py.

export interface Rule {
  path: string;
  relation: string;
  target: string;
  fault: string;
}

type Relation = (value: unknown, target: unknown[]) => boolean;

const field = (value: unknown, key: string) => (value as Record<string, unknown>)[key];

const RELATIONS: Record<string, Relation> = {
  length: (value, target) => field(value, "length") === target.length,
  index: (value, target) => Number(value) >= 0 && Number(value) < target.length,
  span: (value, target) => {
    const start = Number(field(value, "start"));
    const end = Number(field(value, "end"));
    return start >= 0 && start <= end && end <= target.length;
  },
  member: (value, target) => target.includes(value),
};

/** The values at a dotted path. `*` steps into a list, and `key=value` or `key!=value` filters one. */
function select(data: unknown, path: string): unknown[] {
  let found = [data];
  for (const step of path.split(".")) {
    const [, key, sign, wanted] = /^(.+?)(!?=)(.+)$/.exec(step) ?? [];
    if (step === "*") found = found.flat();
    else if (key)
      found = found.flat().filter((item) => (field(item, key) === wanted) === (sign === "="));
    else found = found.map((value) => field(value, step));
    found = found.filter((value) => value !== null && value !== undefined);
  }
  return found;
}

/** Whether a rule holds. `data` has passed the schema, so each path leads to the right kind. */
export function holds({ path, relation, target }: Rule, data: unknown): boolean {
  const found = select(data, target);
  // A text's items are its code points.
  const items = relation === "member" ? found : Array.from((found[0] ?? []) as Iterable<unknown>);
  return select(data, path).every((value) => RELATIONS[relation](value, items));
}
