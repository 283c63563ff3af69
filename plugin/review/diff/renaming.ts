import type { Binding } from '../outline/bindings.js';

/** Which binding of the approved file each one of the present file is: one to one, by use. */
export class Renaming {
  private readonly forward = new Map<Binding, Binding>();
  private readonly backward = new Map<Binding, Binding>();

  /** Whether the two lists can be the same bindings, given what is settled. */
  allows(before: Binding[], after: Binding[]): boolean {
    const forward = new Map<Binding, Binding>();
    const backward = new Map<Binding, Binding>();
    return (
      before.length === after.length &&
      before.every((old, index) => {
        const now = after[index] as Binding;
        const fits =
          (this.forward.get(old) ?? forward.get(old) ?? now) === now &&
          (this.backward.get(now) ?? backward.get(now) ?? old) === old;
        forward.set(old, now);
        backward.set(now, old);
        return fits;
      })
    );
  }

  settle(before: Binding[], after: Binding[]): void {
    for (const [index, old] of before.entries()) {
      const now = after[index] as Binding;
      this.forward.set(old, now);
      this.backward.set(now, old);
    }
  }

  successorOf(before: Binding): Binding | undefined {
    return this.forward.get(before);
  }

  /** True for a binding of the present file that no approved code uses. */
  isNew(after: Binding): boolean {
    return !after.label && !this.backward.has(after);
  }
}
