<script lang="ts">
  import type { Group } from './measures.ts';

  const { group }: { group: Group } = $props();
</script>

<i class={group.key}></i>

<style>
  i {
    display: inline-block;
    flex: none;
    width: 8px;
    height: 8px;
    margin-right: 5px;
    background: var(--blue);
  }
  .revisits {
    border-radius: 50%;
    background: var(--green);
  }
</style>
