import type { Stored } from '../../engine/models/tables';

declare module '../../engine/work/events' {
  interface DomainEvents {
    /** These are announced in the organisation that they concern. */
    organisationCreated: { name: string };
    organisationRenamed: { name: string };
    /** Before it is checked to be empty. */
    organisationDeleting: { name: string };
    /** Before their groups, grants and reviewer lists let go of them. */
    memberLeaving: { userId: string };
    passwordChanged: { user: Stored<'users'> };
    userCreatedWithoutPassword: { user: Stored<'users'> };
  }
}
