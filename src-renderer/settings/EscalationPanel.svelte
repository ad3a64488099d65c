<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Loading from '../shared/Loading.svelte';
  import EscalationForm from './EscalationForm.svelte';

  const stored = query(
    'escalation.get',
    () => ({}),
    () => live.changes.settings,
  );
</script>

{#if stored.value}<EscalationForm stored={stored.value} />{:else}<Loading
    error={stored.error}
  />{/if}
