<script lang="ts">
  import type { Task } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { drafts } from '../shared/drafts.svelte.ts';
  import { ArrowUp } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';

  const { task }: { task: Task } = $props();
  const sending = new Action();
  const text = $derived(drafts.messages[task.id]?.trim() ?? '');

  function send(event: SubmitEvent) {
    event.preventDefault();
    const { id } = task;
    void sending.run(async () => {
      const sent = drafts.messages[id];
      await call('tasks.message', { id, text });
      if (drafts.messages[id] === sent) drafts.messages[id] = '';
    });
  }
</script>

<form class="stack" onsubmit={send}>
  <div class="row">
    <input
      aria-label="Message to the Navigator"
      placeholder="Tell the {task.navigatorKind} something…"
      autocomplete="off"
      bind:value={drafts.messages[task.id]}
      oninput={() => sending.dismiss()}
    />
    <button
      class={['button icon', { primary: text }]}
      aria-label="Send the message"
      disabled={!text}
    >
      <ArrowUp />
    </button>
  </div>
  <Problem message={sending.error} />
</form>

<style>
  form {
    padding: 10px 14px 0;
  }
  .row {
    gap: 6px;
  }
</style>
