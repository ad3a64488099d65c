<script lang="ts">
  import { Warning } from './icons.ts';

  const { message }: { message: string | null } = $props();
</script>

{#if message}<p role="alert"><Warning />{message}</p>{/if}

<style>
  p {
    display: flex;
    gap: 7px;
    padding: 7px 9px;
    border-radius: var(--radius);
    background: var(--red-wash);
    color: var(--red);
    font-size: 12px;
  }
  p :global(.lucide) {
    margin-top: 1px;
  }
</style>
