import { addTo, Coverage, type Group, groupedBy } from './coverage';
import type { AccessSnapshot, Grant, Person, Target } from './snapshot';
import { approvalTraitsOfPerson, approvalTraitsOfTarget, isStanding, judgeJoined, type Login } from './verdict';

/** What one person can connect as, on every target of some classes. */
export interface Holding {
  /** Places in `Holdings.classes`. */
  classes: number[];
  /** Never empty. */
  logins: Login[];
}

/** Some rules that all name one person and one kind of target. Many pairs share it, so it is judged once. */
interface Join {
  grants: Grant[];
  /** It stands for all that are judged alike. */
  target: Target;
  withGrant: Map<Grant, Join>;
  /** By the approval traits of the person. */
  logins: Map<string, Login[]>;
}

const newJoin = (target: Target, grants: Grant[]): Join => ({
  target,
  grants,
  withGrant: new Map(),
  logins: new Map(),
});

function extended(join: Join, grant: Grant): Join {
  let longer = join.withGrant.get(grant);
  if (!longer) join.withGrant.set(grant, (longer = newJoin(join.target, [...join.grants, grant])));
  return longer;
}

/** All the access that works in an organisation, without going through every pair of a person and a target. */
export class Holdings {
  /** The active targets that some rule covers. Those of one class are alike to everybody. */
  readonly classes: Group<Target>[];
  private readonly coverage: Coverage;
  private readonly places: Map<Grant, number>;
  private readonly classesByGrant = new Map<Grant, number[]>();
  /** For each class, the join of no rule. */
  private readonly emptyJoins: Join[];

  constructor(private readonly snapshot: AccessSnapshot) {
    const grants = snapshot.grants.filter((grant) => isStanding(grant, snapshot.time));
    this.coverage = new Coverage({ ...snapshot, grants });
    this.places = new Map(grants.map((grant, place) => [grant, place]));
    const covered = snapshot.targets
      .filter(({ isActive }) => isActive)
      .map((target) => ({
        target,
        covering: this.inOrder(this.coverage.grantsCovering(target)),
        traits: `${String(target.protocols)} ${approvalTraitsOfTarget(target, snapshot)}`,
      }))
      .filter(({ covering }) => covering.length > 0);
    const classes = groupedBy(covered, ({ covering, traits }) => `${String(covering.map(this.placeOf))} ${traits}`);
    const joinsByTraits = new Map<string, Join>();
    this.classes = classes.map((alike) => alike.map(({ target }) => target) as Group<Target>);
    this.emptyJoins = classes.map(([{ target, covering, traits }], place) => {
      for (const grant of covering) addTo(this.classesByGrant, grant, place);
      const join = joinsByTraits.get(traits) ?? newJoin(target, []);
      joinsByTraits.set(traits, join);
      return join;
    });
  }

  /** No class is in two of them. */
  of(person: Person): Holding[] {
    if (!person.isActive || person.expires <= this.snapshot.time) return [];
    const joins = new Map<number, Join>();
    for (const grant of this.inOrder(this.coverage.grantsHeldBy(person))) {
      for (const place of this.classesByGrant.get(grant) ?? []) {
        const join = joins.get(place) ?? this.emptyJoins[place];
        if (join) joins.set(place, extended(join, grant));
      }
    }
    const classesByJoin = new Map<Join, number[]>();
    for (const [place, join] of joins) addTo(classesByJoin, join, place);
    const traits = approvalTraitsOfPerson(person, this.snapshot);
    return [...classesByJoin]
      .map(([join, classes]) => ({ classes, logins: this.judge(join, person, traits) }))
      .filter(({ logins }) => logins.length > 0);
  }

  private judge(join: Join, person: Person, traits: string): Login[] {
    let logins = join.logins.get(traits);
    if (!logins) {
      const given = new Set(join.grants.flatMap(({ systemUsers }) => systemUsers));
      const rules = { ...this.snapshot, systemUsers: this.snapshot.systemUsers.filter(({ id }) => given.has(id)) };
      // Hardly two accounts expire at the same moment, so that is left out of what they share.
      logins = judgeJoined({ ...person, expires: Infinity }, join.target, join.grants, rules).logins;
      join.logins.set(traits, logins);
    }
    return logins.map((login) => (login.ends > person.expires ? { ...login, ends: person.expires } : login));
  }

  private readonly placeOf = (grant: Grant): number => this.places.get(grant) ?? 0;

  private inOrder(grants: readonly Grant[]): Grant[] {
    return grants.toSorted((left, right) => this.placeOf(left) - this.placeOf(right));
  }
}
