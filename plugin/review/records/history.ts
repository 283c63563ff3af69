import type { Decision } from '../types.js';
import type { StoredRecord, Terms, TestContent } from './record.js';
import { type Damage, readRecords } from './store.js';

/** What one record approved of a loss, or of a test file for a loss. */
export interface Approved<Content> {
  record: StoredRecord;
  content: Content;
}

/**
 * For each thing, the approvals that no later one has replaced. There are several when branches
 * approved it independently, and then it must satisfy each.
 */
interface InForce {
  /** By loss id. `undefined` content is an approved removal. */
  losses: Map<string, Approved<Terms | undefined>[]>;
  /** By file, then by loss id: approving a file for one loss says nothing about another's cases. */
  tests: Map<string, Map<string, Approved<TestContent>[]>>;
}

/** A ledger's records, ordered by what each says that it follows. */
export class History {
  /** Every intact record, each after those that it follows. */
  readonly records: StoredRecord[];
  /** What no trusted approval has set aside. */
  readonly damage: Damage[];
  readonly trusted: InForce;
  /** The same, had every record been trusted. */
  readonly claimed: InForce;
  /** A bit for each record, and the bits of all that came before it. */
  private readonly lineage = new Map<string, { bit: bigint; earlier: bigint }>();
  private readonly reviewers: Set<string>;

  constructor(root: string, id: string, reviewers: Set<string>) {
    const { records, damage } = readRecords(root, id);
    this.reviewers = reviewers;
    this.records = this.ordered(records);
    const trusted = this.records.filter((record) => this.voucherOf(record));
    const setAside = new Set(records.flatMap((it) => (this.isByReviewer(it) ? it.setsAside : [])));
    this.damage = damage.filter(({ name }) => !setAside.has(name));
    this.trusted = this.inForce(trusted);
    this.claimed = trusted.length === records.length ? this.trusted : this.inForce(this.records);
  }

  /** The records that no other follows. */
  get heads(): StoredRecord[] {
    const followed = new Set(this.records.flatMap(({ follows }) => follows));
    return this.records.filter(({ name }) => !followed.has(name));
  }

  /** The trusted records of a kind, oldest first. */
  ofKind(kind: StoredRecord['kind']): StoredRecord[] {
    return this.records.filter((record) => record.kind === kind && this.voucherOf(record));
  }

  /** The record that this one is trusted on: itself, or a reviewer's later approval of everything. */
  voucherOf(record: StoredRecord): StoredRecord | undefined {
    if (this.isByReviewer(record)) return record;
    return this.records.find(
      (later) => later.whole && this.isByReviewer(later) && this.precedes(record, later),
    );
  }

  decisionOf(record: StoredRecord): Decision {
    const source = (record.kind === 'approval' && this.voucherOf(record)) || record;
    const { by, at, reason, signer } = source;
    return { by, at, reason, signed: signer !== undefined && this.isByReviewer(source) };
  }

  precedes(record: StoredRecord, later: StoredRecord): boolean {
    const bit = this.lineage.get(record.name)?.bit ?? 0n;
    return (bit & (this.lineage.get(later.name)?.earlier ?? 0n)) !== 0n;
  }

  private isByReviewer({ signer = '' }: StoredRecord): boolean {
    return this.reviewers.size === 0 || this.reviewers.has(signer);
  }

  /** Names hold digests, so records cannot follow each other in a circle. */
  private ordered(records: StoredRecord[]): StoredRecord[] {
    const waiting = new Map(records.map((record) => [record.name, record]));
    const ordered: StoredRecord[] = [];
    // Putting a record back sends it to the end of the map, which the loop has yet to reach.
    for (const [name, record] of waiting) {
      waiting.delete(name);
      if (record.follows.some((earlier) => waiting.has(earlier))) {
        waiting.set(name, record);
        continue;
      }
      const earlier = record.follows
        .flatMap((it) => this.lineage.get(it) ?? [])
        .reduce((bits, it) => bits | it.bit | it.earlier, 0n);
      this.lineage.set(name, { bit: 1n << BigInt(ordered.length), earlier });
      ordered.push(record);
    }
    return ordered;
  }

  private inForce(records: StoredRecord[]): InForce {
    const { losses, tests }: InForce = { losses: new Map(), tests: new Map() };
    for (const record of records) {
      const replace = <Content>(
        byLoss: Map<string, Approved<Content>[]>,
        id: string,
        content: Content,
      ): void => {
        const others = (byLoss.get(id) ?? []).filter((it) => !this.precedes(it.record, record));
        byLoss.set(id, [...others, { record, content }]);
      };
      for (const { id, terms } of record.losses) replace(losses, id, terms);
      for (const test of record.tests) {
        const byLoss = tests.get(test.file) ?? new Map<string, Approved<TestContent>[]>();
        tests.set(test.file, byLoss);
        for (const id of test.losses) replace(byLoss, id, test);
      }
    }
    return { losses, tests };
  }
}
