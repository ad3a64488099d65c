<script lang="ts">
  const { taskId }: { taskId: string } = $props();
</script>

{taskId}
