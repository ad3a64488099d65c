<script lang="ts">
  import type { Draft } from './draft.svelte.ts';
  import { faultIn } from './faults.ts';
  import Labelled from './Labelled.svelte';

  const { draft }: { draft: Draft } = $props();
</script>

<div class="address">
  <Labelled label="Name" fault={faultIn(draft.refusal, 'name')}>
    {#snippet children(control)}
      <input
        {...control}
        name="name"
        bind:value={draft.name}
        required
        pattern=".*\S.*"
        maxlength="200"
        autocomplete="off"
      />
    {/snippet}
  </Labelled>
  <Labelled label="Address of its rosbridge" fault={faultIn(draft.refusal, 'url')}>
    {#snippet children(control)}
      <input
        {...control}
        bind:value={() => draft.url, (url) => draft.changeAddress(url)}
        required
        spellcheck="false"
        placeholder="ws://robot.local:9090"
      />
    {/snippet}
  </Labelled>
</div>

<style>
  .address {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    gap: 10px;
  }
</style>
