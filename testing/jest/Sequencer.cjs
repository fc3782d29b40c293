const JestSequencer = require('@jest/test-sequencer').default;

/** Small files that take long. Until it has timed a run, Jest goes by size, and would end with these on one core. */
const LONG = /\b(everyPage|records|titles|roleMatrix|faults|fuzzing)\.test\./;

module.exports = class Sequencer extends JestSequencer {
  async sort(tests) {
    return (await super.sort(tests)).toSorted((a, b) => LONG.test(b.path) - LONG.test(a.path));
  }
};
