<script lang="ts">
  import type { HelpRequest } from '../../../src-main/api/records.ts';
  import { answer, whoWaits } from '../../help/answers.ts';
  import Problem from '../../shared/Problem.svelte';
  import { Finishing } from './finishing.ts';
  import Pointing from './Pointing.svelte';

  const { request }: { request: HelpRequest } = $props();
  const answering = new Finishing();
</script>

<Pointing
  prompt="Click where {whoWaits(request)} should go"
  onpick={(point) => answering.run(() => answer(request.id, { point }))}
/>
<Problem message={answering.error} />
