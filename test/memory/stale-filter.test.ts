import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { believe } from '../../src-main/memory/staleness/belief.ts';
import { PersistenceFilter } from '../../src-main/memory/staleness/persistence-filter.ts';
import { subjectAmong } from '../../src-main/memory/staleness/survey.ts';

const DAY = 86_400_000;

/** Each as its survival function and its density. */
const PRIORS = {
  exponential: [(t) => Math.exp(-t / 20), (t) => Math.exp(-t / 20) / 20],
  weibull: [(t) => Math.exp(-((t / 30) ** 2)), (t) => (t / 450) * Math.exp(-((t / 30) ** 2))],
};

/** Bayes's rule, summed over every moment at which the thing might have gone. */
function bruteForce(density, observations, time) {
  let [all, lasting] = [0, 0];
  for (let end = 0.01; end < 400; end += 0.02) {
    let weight = density(end);
    for (const { at, ifThere, ifGone } of observations) weight *= end >= at ? ifThere : ifGone;
    all += weight;
    if (end >= time) lasting += weight;
  }
  return lasting / all;
}

test.each(Object.keys(PRIORS))(
  'the filter gives the posterior, under the %s prior',
  async (name) => {
    const [survival, density] = PRIORS[name];
    const chance = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);
    const observation = fc.record({ at: fc.nat(50), ifThere: chance, ifGone: chance });
    const agrees = fc.property(fc.array(observation), fc.nat(20), (observations, later) => {
      observations.sort((a, b) => a.at - b.at);
      const filter = new PersistenceFilter(survival);
      for (const each of observations) filter.observe(each.at, each);
      const time = (observations.at(-1)?.at ?? 0) + later;
      expect(filter.probabilityAt(time)).toBeCloseTo(bruteForce(density, observations, time), 4);
    });
    await fc.assert(agrees, { seed: 1, numRuns: 40 });
  },
);

test('thousands of observations do not underflow', () => {
  const filter = new PersistenceFilter(PRIORS.exponential[0]);
  for (let i = 1; i <= 5000; i++) filter.observe(i / 100, { ifThere: 0.1, ifGone: 0.001 });
  expect(filter.probabilityAt(50)).toBeCloseTo(1, 3);
});

test.each([
  ['gone', 0, true],
  ['seen seen seen gone', 0, true],
  ['gone gone seen', 1, false],
  ['gone reached', 1, true],
  ['undetected', 3000, false],
  ['unread', 3000, false],
  ['unread unread', 0, true],
  ['unread seen unread', 30, false],
  ['undetected undetected', 30, false],
  ['undetected undetected undetected', 30, true],
  ['blocked', 30, false],
  ['blocked blocked', 0, true],
  ['blocked blocked reached', 0, false],
])('"%s", %i days apart, is doubt: %s', (findings, days, isDoubted) => {
  const reports = findings.split(' ').map((finding, i) => ({
    ...{ finding, isVisit: finding !== 'blocked', detail: finding, elsewhere: null },
    at: (i + 1) * days * DAY,
  }));
  expect(believe(reports, 0).doubt !== null).toBe(isDoubted);
});

test.each([
  ['Red couch', 'sofa'],
  ['Sofa 2 by the printer', 'sofa'],
  ['Printer in 3.302', 'printer'],
  ['Printer room', undefined],
  ['625', 'Room 625'],
  ['Office 625', 'Room 625'],
  ['Room 6250', undefined],
  ['Kitchen', undefined],
  ['Front door', undefined],
])('"%s" is about: %s', (name, expected) => {
  const things = ['chair', 'sofa', 'printer', 'door'].map((kind) => ({ kind, text: null }));
  const subject = subjectAmong(name, [...things, { kind: 'sign', text: 'Room 625' }]);
  expect(subject?.text ?? subject?.kind).toBe(expected);
});
