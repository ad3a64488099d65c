<script lang="ts">
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';

  const { onclose }: { onclose: () => void } = $props();
  const adding = new Action();
  let name = $state('');
  let url = $state('');

  function add(event: SubmitEvent) {
    event.preventDefault();
    void adding.run(async () => {
      const robot = await call('robots.add', { name, url: url.trim() });
      view.chooseRobot(robot.id);
      onclose();
    });
  }
</script>

<form aria-label="Add a robot" onsubmit={add}>
  <label class="field">Name<input bind:value={name} required {@attach borrowFocus} /></label>
  <label class="field">
    Address of its rosbridge
    <input bind:value={url} required spellcheck="false" placeholder="ws://robot.local:9090" />
  </label>
  <Problem message={adding.error} />
  <div class="row">
    <button class="button primary">{adding.busy ? 'Adding…' : 'Add'}</button>
    <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
  </div>
</form>

<style>
  form {
    display: grid;
    gap: 10px;
    margin: 0 14px 10px;
    padding: 12px;
    border-radius: var(--radius-large);
    background: var(--sunken);
  }
</style>
