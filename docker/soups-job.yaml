# kubectl apply -f docker/soups-job.yaml, once `image` names a copy that the cluster can pull.
apiVersion: batch/v1
kind: Job
metadata:
  name: grove-soups
spec:
  completionMode: Indexed
  completions: 100
  parallelism: 10
  backoffLimitPerIndex: 3
  template:
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      automountServiceAccountToken: false
      containers:
        - name: grove
          image: grove:1.2.0
          # The image has no shell to multiply with, but index 7 makes 7e6, and Grove reads that.
          args: [soups, --seed, grove, --first, "$(JOB_COMPLETION_INDEX)e6", --count, "1e6"]
          # Grove sizes its workers and its memory budget by the limits.
          resources:
            limits: { cpu: "2", memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
