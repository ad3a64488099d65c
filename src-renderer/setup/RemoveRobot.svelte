<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import Problem from '../shared/Problem.svelte';

  const { robot, onkeep }: { robot: Robot; onkeep: () => void } = $props();
  const removing = new Action();

  const remove = () => removing.run(() => call('robots.remove', { id: robot.id }));
</script>

<Problem message={removing.error} />
<div class="row">
  <p class="grows">
    <strong>Remove {robot.name}?</strong> It stops, and its tasks are cancelled. What it learnt stays.
  </p>
  <button class="button" type="button" onclick={onkeep} {@attach borrowFocus}>Keep it</button>
  <button class="button danger" type="button" onclick={remove}>Remove</button>
</div>
