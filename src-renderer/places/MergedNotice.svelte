<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { Merge } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import { view } from '../shared/view.svelte.ts';

  const { into }: { into: string } = $props();
  const kept = query(
    'places.get',
    () => ({ id: into }),
    () => live.changes.places,
  );
</script>

<Notice icon={Merge}>
  <strong>Merged</strong> into {kept.value ? `“${kept.value.name}”` : into}. Robots that are sent
  here go there.
  {#snippet actions()}
    <button class="button small" onclick={() => view.openPlace(into)}>Open {into}</button>
  {/snippet}
</Notice>
