<script lang="ts">
  import type { Point } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import { coordinates } from '../shared/format.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';

  const { floor, at, onclose }: { floor: string; at: Point; onclose: () => void } = $props();
  const saving = new Action();
  let name = $state('');
  let description = $state('');

  function save(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(async () => {
      const place = await call('places.create', { ...at, floor, name, description });
      view.openPlace(place.id);
      onclose();
    });
  }

  function onkeydown({ key }: KeyboardEvent) {
    if (key === 'Escape') onclose();
  }
</script>

<svelte:window {onkeydown} />

<form class="floating" aria-label="New place" onsubmit={save}>
  <p><strong>New place</strong> <span class="note">at {coordinates(at)}</span></p>
  <div class="fields">
    <input aria-label="Name" placeholder="Name" required bind:value={name} {@attach borrowFocus} />
    <input aria-label="Description" placeholder="Description (optional)" bind:value={description} />
    <button class="button primary">Save</button>
    <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
  </div>
  <Problem message={saving.error} />
</form>

<style>
  form {
    display: grid;
    gap: 8px;
    width: 100%;
    padding: 10px 12px 12px;
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  input {
    flex: 1 1 150px;
  }
</style>
