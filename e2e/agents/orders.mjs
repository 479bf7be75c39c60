/** The order for the scripted model to call one of the agent's tools. */
export const call = (tool, input) => `CALL{{${tool} ${JSON.stringify(input)} }}`;
