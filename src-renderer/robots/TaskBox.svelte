<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { drafts } from '../shared/drafts.svelte.ts';
  import Problem from '../shared/Problem.svelte';

  const { robot }: { robot: Robot } = $props();
  const starting = new Action();
  const goal = $derived(drafts.goals[robot.id]?.trim() ?? '');

  function start(event: SubmitEvent) {
    event.preventDefault();
    const robotId = robot.id;
    void starting.run(async () => {
      await call('tasks.create', { robotId, goal });
      drafts.goals[robotId] = '';
    });
  }
</script>

<form class="row" onsubmit={start}>
  <input
    aria-label="Task for {robot.name}"
    placeholder="Where should it go?"
    bind:value={drafts.goals[robot.id]}
    oninput={() => starting.dismiss()}
  />
  <button class={['button', { primary: goal }]} disabled={!goal}>Start</button>
</form>
<Problem message={starting.error} />

<style>
  form {
    gap: 6px;
  }
</style>
