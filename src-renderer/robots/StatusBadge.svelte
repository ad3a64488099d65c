<script lang="ts">
  import type { TaskStatus } from '../../src-main/api/records.ts';
  import { STATUS } from './tasks.ts';

  const { status }: { status: TaskStatus } = $props();
</script>

<span class={['badge', STATUS[status].colour]}>{STATUS[status].name}</span>
