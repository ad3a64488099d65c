import type { Decision, Task, Usage } from '../../api/records.ts';
import { count } from './output.ts';

/** Returns a function that gives the lines for whatever is new in a task's decisions and stages. */
export function progressReporter({ stages }: Task): (decisions: Decision[]) => string[] {
  let reported = 0;
  return (decisions) => {
    const lines: string[] = [];
    let stage = 0;
    const heading = () => `Goal ${stage + 1} of ${stages.length}`;
    const sayOfStage = (line: string) => stages.length > 1 && lines.push(line);
    let isBegun = false;
    for (const { number, summary, feedback } of decisions) {
      if (!isBegun) sayOfStage(`${heading()}: ${stages[stage]?.goal ?? ''}`);
      isBegun = true;
      lines.push(`${number}. ${summary}`);
      if (!feedback) break;
      lines.push(`   ${feedback.message}`);
      if (typeof feedback.stage !== 'string') continue;
      sayOfStage(`${heading()} ${feedback.stage}.`);
      stage++;
      isBegun = false;
    }
    const fresh = lines.slice(reported);
    reported = lines.length;
    return fresh;
  };
}

function usageInWords(usage: Usage): string {
  const { calls, inputTokens, cachedTokens, outputTokens, cost, seconds } = usage;
  const tokens = `${inputTokens} tokens in (${cachedTokens} cached) and ${outputTokens} out`;
  const price = cost === null ? 'cost unknown (no prices are set)' : `cost ${cost.toFixed(4)}`;
  return `Model: ${count(calls, 'call')}, ${tokens}, ${price}, ${seconds.toFixed(1)} s.`;
}

export function endingOf(task: Task): string[] {
  const effort = `${count(task.decisions, 'decision')} and ${count(task.questions, 'question')}`;
  return [
    `Task ${task.status} after ${effort}. ${task.reason ?? ''}`.trim(),
    ...(task.navigatorKind === 'model' ? [usageInWords(task.usage)] : []),
  ];
}
