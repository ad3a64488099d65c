<script lang="ts">
  import { call } from '../client/http.ts';
  import { Download } from '../shared/icons.ts';
  import type { Draft } from './draft.svelte.ts';
  import ImportProfile from './ImportProfile.svelte';

  const { draft }: { draft: Draft } = $props();
  let imported = $state<string | null>(null);

  const download = () =>
    draft.working.run(async () => {
      const { text } = await call('profiles.write', { profile: draft.profile });
      const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
      const download = `${draft.name.trim() || 'robot'}.yaml`;
      Object.assign(document.createElement('a'), { href, download }).click();
      URL.revokeObjectURL(href);
    });
</script>

<div>
  <div class="row wraps">
    <h3>Profile</h3>
    <ImportProfile {draft} onimported={(name) => (imported = name)} />
    <button class="button small" type="button" onclick={download}>
      <Download />Export the profile
    </button>
  </div>
  <p class="note" role="status">
    {#if imported}
      <strong>Imported {imported}.</strong> What differs from this robot is marked.
    {:else}
      Whatever you leave alone is discovered at each connection.
    {/if}
  </p>
</div>

<style>
  h3 {
    margin-right: auto;
  }
</style>
