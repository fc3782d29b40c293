import type { Duty } from '@contract/identity/leaving';
import type { Stored } from '../../engine/models/tables';

declare module '../../engine/work/events' {
  interface DomainEvents {
    /** These are announced in the organisation that they concern. */
    organisationCreated: { name: string };
    organisationRenamed: { name: string };
    /** Before it is checked to be empty. */
    organisationDeleting: { name: string };
    /** Before their groups, grants and reviewer lists let go of them. */
    membersLeaving: { users: readonly Stored<'users'>[] };
    /**
     * Offboarding announces these two in each organisation. The first only reads: add to `duties` what the user owns or
     * has to decide there. At the second, give all that to the successor, who is active and belongs there.
     */
    dutiesSought: { userId: string; duties: Duty[] };
    handingOver: { userId: string; successorId: string };
    /** Or expired. By whatever path, and in any organisation. End what they could come back with. */
    usersDeactivated: { users: readonly Stored<'users'>[] };
    /** For the profile, and so only a read: add the ids of the rules that name the caller. */
    emergencyRulesSought: { rules: string[] };
    passwordChanged: { user: Stored<'users'> };
    userCreatedWithoutPassword: { user: Stored<'users'> };
  }
}
