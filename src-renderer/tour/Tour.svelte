<script lang="ts">
  import type { Suggestion } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { Check, Play, X } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { tour } from './tour.svelte.ts';

  const FINISHED =
    'It asked once, remembered, and went straight there. Now give it a task of your own.';

  const { suggestions }: { suggestions: Suggestion[] } = $props();
  const starting = new Action();

  const steps = $derived(
    suggestions.map((suggestion) => {
      const tasks = live.tasks.filter((task) => task.goal === suggestion.goal);
      return {
        ...suggestion,
        done: tasks.some((task) => task.status === 'succeeded'),
        underWay: tasks.some((task) => task.endedAt === null),
      };
    }),
  );
  const present = $derived(steps.find((step) => step.underWay) ?? steps.find((step) => !step.done));
  // The story is the first simulated robot's: one click must never send a real robot off.
  const robot = $derived(live.robots.find((robot) => robot.simulated));

  function start({ goal, underWay }: (typeof steps)[number]) {
    if (!robot) return;
    view.chooseRobot(robot.id);
    if (!underWay) void starting.run(() => call('tasks.create', { robotId: robot.id, goal }));
  }
</script>

<section aria-labelledby="tour-title">
  <div class="row">
    <h2 id="tour-title" class="grows">See it learn, in three tasks</h2>
    <button
      class="button small quiet icon"
      aria-label="Dismiss the tour"
      onclick={() => tour.setDismissed(true)}
    >
      <X />
    </button>
  </div>
  <ol>
    {#each steps as step, index (step.goal)}
      <li>
        <button
          class="step row"
          aria-current={step === present ? 'step' : undefined}
          title={step.note}
          disabled={!robot}
          onclick={() => start(step)}
        >
          <span class={['number', { done: step.done }]}>
            {#if step.done}<Check role="img" aria-label="Done" />{:else}{index + 1}{/if}
          </span>
          <span class="grows">{step.goal}</span>
          {#if step === present && !step.underWay}<Play />{/if}
        </button>
      </li>
    {/each}
  </ol>
  <p class="note">{present?.note ?? FINISHED}</p>
  <Problem message={starting.error} />
</section>

<style>
  section {
    display: grid;
    gap: 6px;
    padding: 6px 14px 12px;
    border-top: 1px solid var(--line);
  }
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(120px, 1fr));
    gap: 8px;
  }
  .step {
    width: 100%;
    height: 100%;
    min-height: 40px;
    padding: 4px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    font-weight: 500;
    line-height: 1.2;
  }
  .step:enabled:hover {
    border-color: var(--blue);
  }
  .step[aria-current] {
    border-color: var(--blue);
    background: var(--blue-wash);
    color: var(--blue);
  }
  .number {
    display: grid;
    flex: none;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: 50%;
    background: var(--hover);
    font-size: 11px;
    font-weight: 600;
  }
  [aria-current] .number {
    background: var(--blue-fill);
    color: #fff;
  }
  .number.done {
    background: var(--green-wash);
    color: var(--green);
  }
  p {
    margin-top: 2px;
  }
</style>
