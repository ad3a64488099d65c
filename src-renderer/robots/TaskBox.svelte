<script lang="ts">
  import { tick } from 'svelte';
  import type { Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { drafts } from '../shared/drafts.svelte.ts';
  import { ArrowDown, ArrowUp, Plus, X } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import GoalField from './GoalField.svelte';
  import { blankGoal, stagesOf, type GoalDraft } from './goals.ts';

  const MAX_GOALS = 50;

  const { robot }: { robot: Robot } = $props();
  // svelte-ignore state_referenced_locally (each robot has a box of its own)
  const robotId = robot.id;
  drafts.goals[robotId] ??= [blankGoal()];
  const goals = drafts.goals[robotId];
  const starting = new Action();
  const listed = $derived(goals.length > 1);
  const ready = $derived(goals.some(({ words }) => words.trim()));

  async function focus({ key }: GoalDraft) {
    await tick();
    document.getElementById(key)?.focus();
  }

  function add() {
    goals.push(blankGoal());
    void focus(goals.at(-1)!);
  }

  function remove(index: number) {
    goals.splice(index, 1);
    void focus(goals[index] ?? goals.at(-1)!);
  }

  /** Moves a goal up or, if it is the first, down. */
  function move(index: number) {
    const goal = goals.splice(index, 1)[0]!;
    goals.splice(index === 0 ? 1 : index - 1, 0, goal);
    void focus(goal);
  }

  function start(event: SubmitEvent) {
    event.preventDefault();
    void starting.run(async () => {
      const sent = JSON.stringify(goals);
      await call('tasks.create', { robotId, goal: await stagesOf(goals) });
      // The operator may be typing the next already.
      if (JSON.stringify(goals) !== sent) return;
      goals.splice(1);
      Object.assign(goals[0]!, { words: '', photo: null });
    });
  }
</script>

{#snippet startButton()}
  <button class={['button', { primary: ready }]} disabled={!ready}>Start</button>
{/snippet}

<form class="stack" onsubmit={start} oninput={() => starting.dismiss()}>
  <div class="stack">
    {#each goals as goal, index (goal.key)}
      {const name = $derived(`goal ${index + 1}`)}
      <div class="goal row">
        {#if listed}<span class="number note">{index + 1}</span>{/if}
        <GoalField
          bind:goal={goals[index]!}
          label={listed ? `Goal ${index + 1}` : `Task for ${robot.name}`}
          placeholder={index === 0 ? 'Where should it go?' : 'And then?'}
        />
        {#if listed}
          <div class="tools">
            <button
              class="button quiet"
              type="button"
              aria-label="Move {name} {index === 0 ? 'down' : 'up'}"
              onclick={() => move(index)}
            >
              {#if index === 0}<ArrowDown />{:else}<ArrowUp />{/if}
            </button>
            <button
              class="button quiet"
              type="button"
              aria-label="Remove {name}"
              onclick={() => remove(index)}
            >
              <X />
            </button>
          </div>
        {:else}
          {@render startButton()}
        {/if}
      </div>
    {/each}
  </div>
  {#if ready || listed}
    <div class={['row more', { listed }]}>
      <button class="link" type="button" disabled={goals.length >= MAX_GOALS} onclick={add}>
        <Plus />Add a goal
      </button>
      {#if listed}{@render startButton()}{/if}
    </div>
  {/if}
</form>
<Problem message={starting.error} />

<style>
  .stack {
    gap: 6px;
  }
  .goal {
    align-items: start;
    gap: 6px;
  }
  .number {
    min-width: 14px;
    font-weight: 600;
    line-height: 32px;
    text-align: center;
  }
  .tools {
    display: flex;
    margin: 0 -4px 0 -3px;
  }
  .tools button {
    width: 24px;
    padding: 0;
  }
  .more {
    justify-content: space-between;
  }
  .listed {
    padding-left: 20px;
  }
</style>
