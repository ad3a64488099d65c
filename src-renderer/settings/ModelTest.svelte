<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { Model, ModelCheck } from '../../src-main/api/models.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { inLane } from '../client/lanes.ts';
  import CheckMark from '../shared/CheckMark.svelte';
  import { Spinner } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';

  const CHECKS = { key: 'Key', tools: 'Tool calling', vision: 'Vision' };

  const { model }: { model: Model } = $props();
  const testing = new Action();
  const leaving = new AbortController();
  let checks = $state.raw<ModelCheck[]>([]);

  function test({ currentTarget }: { currentTarget: HTMLButtonElement }) {
    if (!currentTarget.form?.reportValidity()) return;
    void testing.run(async () => {
      const { signal } = leaving;
      checks = [];
      checks = await inLane('model-tests', signal, () => call('model.test', { model }, signal));
    });
  }

  const reveal = (list: HTMLElement) => list.scrollIntoView({ block: 'nearest' });

  onDestroy(() => leaving.abort());
</script>

<div class="stack">
  <div class="row">
    <button class="button" type="button" onclick={test}>
      {#if testing.busy}<Spinner class="spins" />Testing…{:else}Test this model{/if}
    </button>
    <span class="note">It is sent a drawn picture, and nothing from a camera.</span>
  </div>
  <Problem message={testing.error} />
  <div aria-live="polite">
    {#if checks.length > 0}
      <ul class="stack" aria-label="Checks" {@attach reveal}>
        {#each checks as { check, result, message } (check)}
          <li class={result}>
            <CheckMark {result} />
            <strong>{CHECKS[check]}</strong>
            <span class="note">{message}</span>
          </li>
        {/each}
      </ul>
    {/if}
  </div>
</div>

<style>
  ul {
    gap: 6px;
    scroll-margin: 16px;
  }
  li {
    display: grid;
    grid-template-columns: auto 84px minmax(0, 1fr);
    gap: 8px;
    line-height: 18px;
  }
  .failed .note {
    color: var(--red);
  }
</style>
