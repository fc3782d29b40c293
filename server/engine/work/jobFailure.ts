/** A failure that is no fault of this server. Its message is already worded for the reader. */
export class JobFailure extends Error {}
