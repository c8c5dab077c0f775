# The operations on buckets and objects. The others go by their verb, as in every service.
version: 1
programs:
  aws:
    commands:
      s3api:
        commands:
          create-bucket: write object s3://<--bucket> +create
          delete-bucket: delete object s3://<--bucket>
          delete-object:
            does: delete object s3://<--bucket>/<--key>
            flags: {--bypass-governance-retention: +override}
          put-object, copy-object, restore-object, complete-multipart-upload:
            - read file <--body?>
            - write object s3://<--bucket>/<--key>
          put-object-acl, put-object-tagging, delete-object-tagging, put-object-retention, put-object-legal-hold:
            write object s3://<--bucket>/<--key> +metadata
